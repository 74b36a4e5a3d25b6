"""The process that runs a submission, and the limits that it is held to."""
