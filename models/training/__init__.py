"""The paper's stages, in torch: TransE, the GAT teacher, the student and Q-learning."""
