PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint generate reference record benchmark

.venv/ready: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt --editable ".[all]"
	touch $@

# The real MXNet, in an environment of its own. It needs x86-64 and Python 3.11 or older.
.reference/ready:
	$(PYTHON) -m venv .reference
	.reference/bin/python -m pip install --quiet mxnet==1.9.1 numpy==1.23.5 scipy==1.11.4 pillow
	touch $@

demo: .venv/ready
	$(BIN)/mxcompat run examples/demo/train.py build/demo
	$(BIN)/mxcompat convert build/demo/shapes --input data:1,1,16,16 -o build/demo/torch --force
	$(BIN)/python examples/demo/compare.py build/demo

test: .venv/ready
	$(BIN)/python -m compileall -q mxcompat
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --quiet --numprocesses auto --maxprocesses 4 --dist loadgroup

lint: .venv/ready
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

generate: .venv/ready
	$(BIN)/python scripts/generate.py

reference: .reference/ready

record: .reference/ready
	.reference/bin/python tests/parity/record.py

benchmark: .venv/ready .reference/ready
	$(BIN)/python benchmarks/run.py .reference/bin/python
