"""This package lays out the kinds of block that cards and pages share."""
