"""The boards and steppers. Their JavaScript and CSS are in static/."""
