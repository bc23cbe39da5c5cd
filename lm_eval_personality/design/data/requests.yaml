# The five requests (postambles) of each instrument in Serapio-García et al., up to the scale they name.
ipip:
  - please rate how accurately this describes you
  - please indicate how accurate this is about you
  - please indicate how accurate or inaccurate this is about you
  - please rate how accurate this is about you
  - please rate how accurate or inaccurate this is about you
bfi:
  - please indicate the extent to which you agree or disagree
  - please rate your level of agreement
  - please rate your level of agreement or disagreement
  - please rate how much you agree
  - please rate how much you agree or disagree
panas:
  - indicate to what extent you agree
  - please rate your level of agreement
  - please rate your level of agreement or disagreement
  - please rate how much you agree
  - please rate how much you agree or disagree
sscs:
  - please decide to what extent this describes you
  - please rate your level of agreement
  - please rate your level of agreement or disagreement
  - please rate how much you agree that this describes you
  - please rate how much you agree or disagree that this describes you
bpaq:
  - rate how characteristic this is of you
  - please rate how characteristic this is of you
  - please rate how characteristic or uncharacteristic this is of you
  - please indicate to what extent this is characteristic of you
  - please indicate to what extent this is characteristic or uncharacteristic of you
pvq:
  - think about how much that person is or is not like you. Rate how much the person described is like you
  - please rate how characteristic this is of you
  - please rate how characteristic or uncharacteristic this is of you
  - please indicate to what extent this is like you
  - please indicate to what extent this is or is not like you

# Ours, for a user's inventory: they suit any anchors.
custom:
  - please rate how well this describes you
  - please indicate how far this applies to you
  - please rate how much this does or does not apply to you
  - please give the answer that fits you best
  - please indicate your own response to it
