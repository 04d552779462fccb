"""Results as text, DOT, SVG, Markdown and HTML."""
