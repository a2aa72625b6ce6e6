"""Write a deck once, print it, play it, and learn whether it is fair."""
