"""The browser table: rooms, the people in them, and their store.

`web/table/protocol.ts` describes every message.
"""
