import pytest

from tests.servers import fresh_program


@pytest.fixture(scope="package")
def _migrated_program(tmp_path_factory):
    with fresh_program(tmp_path_factory.mktemp("migrated")) as program:
        program.run("migrate")
        yield program


@pytest.fixture
def migrated(_migrated_program):
    """A data folder that many tests share, to spare each the first start."""
    yield _migrated_program
    _migrated_program.stop()
