"""Reading the variables of launchers."""

import os
import sys

import mxnet as mx
import pytest

from mxcompat.kvstore import _launch, _network

OPEN_MPI = {"OMPI_COMM_WORLD_RANK": "1", "OMPI_COMM_WORLD_SIZE": "4"}
MPICH = {"PMI_RANK": "1", "PMI_SIZE": "4", "MPI_LOCALNRANKS": "4"}
SLURM = {"SLURM_PROCID": "1", "SLURM_STEP_NUM_TASKS": "4", "SLURM_STEP_TASKS_PER_NODE": "2(x2)"}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="interfaces are found on Linux")


def meeting_place(monkeypatch, variables):
    monkeypatch.setattr(os, "environ", variables)
    assert _launch.is_launched()
    return _launch._first_worker_address(_launch._launcher())


@pytest.mark.parametrize(
    ("variables", "host"),
    [
        (OPEN_MPI | {"OMPI_COMM_WORLD_LOCAL_SIZE": "4"}, "127.0.0.1"),
        (OPEN_MPI | {"OMPI_COMM_WORLD_LOCAL_SIZE": "2", "MASTER_ADDR": "head"}, "head"),
        (SLURM | MPICH, "127.0.0.1"),
        (SLURM | {"SLURM_STEP_TASKS_PER_NODE": "4"}, "127.0.0.1"),
        (SLURM | {"SLURM_STEP_NODELIST": "gpu[03-05,09],big1"}, "gpu03"),
        (SLURM | {"SLURM_STEP_NODELIST": "rack[2,4]-n[7-8]"}, "rack2-n7"),
        (SLURM | {"SLURM_STEP_NODELIST": "a,b[1-2]"}, "a"),
    ],
)
def test_workers_meet_at_the_first_one(monkeypatch, variables, host):
    assert meeting_place(monkeypatch, variables)[0] == host


def test_each_job_has_its_own_port(monkeypatch):
    ports = [meeting_place(monkeypatch, MPICH | {"SLURM_JOB_ID": job})[1] for job in "112"]
    assert ports[0] == ports[1] != ports[2]
    assert meeting_place(monkeypatch, MPICH | {"MASTER_PORT": "7"})[1] == 7


def test_mpirun_across_machines_needs_an_address(monkeypatch):
    with pytest.raises(mx.MXNetError, match="MASTER_ADDR"):
        meeting_place(monkeypatch, OPEN_MPI | {"OMPI_COMM_WORLD_LOCAL_SIZE": "2"})


def test_a_batch_script_is_not_a_job_of_workers(monkeypatch):
    monkeypatch.setattr(os, "environ", {"SLURM_PROCID": "0", "SLURM_NTASKS": "4"})
    assert not _launch.is_launched()


def test_nccl_stays_within_each_of_slurm_s_tasks(monkeypatch):
    monkeypatch.setattr(os, "environ", dict(SLURM))
    assert mx.kv.create("nccl").num_workers == 1


@linux_only
@pytest.mark.parametrize(
    ("variables", "wanted"),
    [
        ({}, "lo"),
        ({"DMLC_NODE_HOST": "127.0.0.1"}, "lo"),
        ({"DMLC_NODE_HOST": "127.0.0.1", "DMLC_INTERFACE": "ib0"}, "ib0"),
        ({"GLOO_SOCKET_IFNAME": "ib1", "DMLC_INTERFACE": "ib0"}, "ib1"),
    ],
)
def test_the_interface_that_gloo_is_given(monkeypatch, variables, wanted):
    monkeypatch.setattr(os, "environ", variables)
    _network.choose_interface("127.0.0.1", 9)
    assert variables["GLOO_SOCKET_IFNAME"] == wanted


@linux_only
def test_the_node_s_own_address_comes_before_the_route(monkeypatch):
    monkeypatch.setattr(os, "environ", {"DMLC_NODE_HOST": "192.0.2.7"})
    monkeypatch.setattr(_network, "_interface_with", {"192.0.2.7": "ib0", "127.0.0.1": "lo"}.get)
    _network.choose_interface("127.0.0.1", 9)
    assert os.environ["GLOO_SOCKET_IFNAME"] == "ib0"
