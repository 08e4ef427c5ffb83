"""The errors stage, which learns the error model, and the errors that are drawn from it."""
