"""Reads the actors that Foundry VTT exports."""
