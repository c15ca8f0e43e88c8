from warroom.ops.audit import Audit


def faults():
    return list(Audit().faults())
