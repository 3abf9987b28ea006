"""What counts as relevant, how well lists do against baselines, and whether explanations are faithful."""
