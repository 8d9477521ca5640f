"""The peer of `evaluate`: python experiments/plain_ir_measures.py QRELS RUN..."""

import sys

import ir_measures
from ir_measures import AP, RR, P, R, nDCG

if __name__ == "__main__":
    qrels = ir_measures.read_trec_qrels(sys.argv[1])
    evaluator = ir_measures.evaluator([AP, nDCG @ 10, P @ 10, R @ 100, RR], qrels)
    for file in sys.argv[2:]:
        print(file, evaluator.calc_aggregate(ir_measures.read_trec_run(file)))
