PYTHON ?= python3
BIN := .venv/bin
PYTEST := -m pytest --quiet --numprocesses auto --maxprocesses 4 --dist loadgroup

.PHONY: demo test test-gpu test-stand-in test-oldest test-newest test-newest-python lint generate reference record random-programs benchmark

.venv/ready: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt --editable ".[all]"
	touch $@

# The real MXNet, in an environment of its own. It needs x86-64 and Python 3.11 or older.
.reference/ready:
	$(PYTHON) -m venv .reference
	.reference/bin/python -m pip install --quiet mxnet==1.9.1 numpy==1.23.5 scipy==1.11.4 pillow pytest
	touch $@

demo: .venv/ready
	$(BIN)/mxcompat run examples/demo/train.py build/demo
	$(BIN)/mxcompat convert build/demo/shapes --input data:1,1,16,16 -o build/demo/torch --force
	$(BIN)/python examples/demo/compare.py build/demo

test: .venv/ready
	$(BIN)/python -m compileall -q mxcompat
	OMP_NUM_THREADS=1 $(BIN)/python $(PYTEST) -m "not gpu"

# The tests for a GPU: on a real one, and on a stand-in for CUDA, which needs g++.
test-gpu: .venv/ready
	$(BIN)/python -c "import sys, torch; torch.cuda.is_available() or sys.exit('PyTorch finds no CUDA device')"
	$(BIN)/mxcompat doctor --verify
	$(BIN)/python -m pytest --quiet -m gpu

test-stand-in: .venv/ready
	OMP_NUM_THREADS=1 PYTHONPATH=tests $(BIN)/python -m pytest --quiet -m gpu -p cuda_stand_in

# The two ends of the supported range, from conda-forge. These need micromamba. The newest
# Python has an environment of its own, since the newest PyTorch is not yet built for it there.
.range/oldest/ready: VERSIONS := python=3.10 pytorch-cpu=2.4
.range/oldest/ready: NUMPY := numpy==1.23.5
.range/newest/ready: VERSIONS := python=3.13 pytorch-cpu=2.14
.range/newest-python/ready: VERSIONS := python=3.14 'pytorch=*=cpu*'
.range/newest/ready .range/newest-python/ready: NUMPY := --upgrade numpy
.range/%/ready: pyproject.toml
	micromamba create --yes --quiet --prefix $(CURDIR)/$(@D) --channel conda-forge $(VERSIONS) pip
	$(@D)/bin/python -m pip install --quiet $(NUMPY) build hatchling pillow pytest-xdist ruff --editable ".[all]"
	touch $@

test-newest: test-newest-python
test-oldest test-newest test-newest-python: test-%: .range/%/ready
	$(<D)/bin/python -m compileall -q mxcompat
	OMP_NUM_THREADS=1 $(<D)/bin/python $(PYTEST)

lint: .venv/ready
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

generate: .venv/ready
	$(BIN)/python scripts/generate.py

reference: .reference/ready

record: .reference/ready
	.reference/bin/python tests/parity/record.py

observe: .venv/ready
	$(BIN)/python tests/parity/observe.py

SEED ?= 1
COUNT ?= 500
random-programs: .venv/ready
	PYTHONPATH=tests $(BIN)/python -m random_programs --seed $(SEED) --count $(COUNT) \
		$(addprefix --reference ,$(wildcard .reference/bin/python))

benchmark: .venv/ready .reference/ready
	$(BIN)/python benchmarks/run.py .reference/bin/python

# The checks behind the published figures. Each script's --help lists what ARGS may hold.
.PHONY: observe upstream public-names checkpoints zoo released
JOBS ?= 1
COMMIT ?= c7d78ff

upstream: .venv/ready
	$(if $(MXNET),,$(error give the path of a checkout of MXNet v1.9.1, as MXNET=PATH))
	OMP_NUM_THREADS=1 $(BIN)/python scripts/upstream_tests.py "$(MXNET)" --jobs $(JOBS) $(ARGS)

public-names: .venv/ready .reference/ready
	$(BIN)/python scripts/public_names.py $(ARGS)

checkpoints: .venv/ready
	$(BIN)/python scripts/checkpoints.py $(or $(ARGS),tests/checkpoints)

zoo: .venv/ready .reference/ready
	$(BIN)/python scripts/zoo.py $(ARGS)

released: .venv/ready
	$(BIN)/python scripts/released.py $(COMMIT)
