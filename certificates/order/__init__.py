"""The kind `order`. `statement` has the table of rules, and each other module has some rules."""
