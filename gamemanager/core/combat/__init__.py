"""What every rule system's fights have in common."""
