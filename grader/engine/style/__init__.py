"""The `style` group: finding side effects in the syntax of a submission."""
