"""What is printed for one table: the rule sheet, the memo and the score grid."""
