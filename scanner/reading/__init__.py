"""Reads the marks on a sheet. It is given a picture and a template, and never a solution."""
