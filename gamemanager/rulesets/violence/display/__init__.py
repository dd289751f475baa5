"""How Violence puts records and fights into words."""
