"""What each family of rankers shares: its options and its fitted state."""
