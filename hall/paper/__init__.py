"""What is printed, and what comes back as stacks of scans."""
