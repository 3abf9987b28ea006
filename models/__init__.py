"""The graph as tensors, the paper's four stages, scoring, evaluation and write-back."""
