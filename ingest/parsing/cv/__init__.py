"""A CV as what each of its lines is."""
