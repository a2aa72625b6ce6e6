"""The studio's server. `web/studio/protocol.ts` lists what it says to the page."""
