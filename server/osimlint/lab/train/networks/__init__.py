"""What the stages that hold a neural network share."""
