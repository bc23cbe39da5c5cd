"""What studies share: scores, response style, checks, the verdict, differences and reliability."""
