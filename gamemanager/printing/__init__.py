"""Cards and pages, painted the same way for the preview, the printer, PDF and PNG."""
