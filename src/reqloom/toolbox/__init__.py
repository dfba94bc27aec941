"""Fetches and locates outside programs and models."""
