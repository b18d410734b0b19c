"""How results reach people: the scope bar, tables, charts, exports, the API and `analyze`."""
