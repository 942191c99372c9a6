"""Everything that is drawn, as functions that return SVG."""
