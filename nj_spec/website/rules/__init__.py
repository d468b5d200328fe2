"""The site's pages about rules: the form, the sheet, links and comparisons."""
