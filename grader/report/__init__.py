"""Findings, rendered for each reader and platform."""
