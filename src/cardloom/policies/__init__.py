"""Gets the learner its policy: in workers, from the cache, or in the background."""
