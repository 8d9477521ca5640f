"""Loading, running and fine-tuning transformer models."""
