"""From results to what people read: the gate, tables, the terminal, pictures and the page."""
