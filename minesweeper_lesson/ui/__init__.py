"""The only place that imports widgets."""
