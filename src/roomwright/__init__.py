"""Draw dungeon rooms once and meet them again in generated floors."""
