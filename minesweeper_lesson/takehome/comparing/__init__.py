"""All candidates side by side, with the interviewers' own marks."""
