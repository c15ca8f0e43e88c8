from warroom.home.audit import Audit


def faults():
    return list(Audit().faults())
