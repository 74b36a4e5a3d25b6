"""All candidates side by side: the sheet, the page, and what interviewers enter on it."""
