"""Material for the talk that follows a take-home."""
