import pytest

from solver.search.backends.choice import kernel_is_built
from tests.support import need


@pytest.fixture
def native():
    need(kernel_is_built(), "the native kernel is not built")
    return "native"


@pytest.fixture(params=["native", "python"])
def backend(request):
    return request.getfixturevalue("native") if request.param == "native" else "python"
