"""The course as a static site, which runs in the learner's browser."""
