"""How 1001 Nights puts records and fights into words."""
