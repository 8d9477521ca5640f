# Word lists that every rule file of this language may use.
words:
  what:
    - what | what is | what are | what's | whats | what are the | what is the | what the
    - what's the | which | what about the
  whether:
    - is | are | does | do | can | could | will | would | whether | should | may | hl
  statement:
    - it is | this is | there is | there are | which is | that is | he is | she is | they are
    - is not | are not | do not | does not | can not | will not | I do | I can | I will
    - I would | it can | it will | to do | problem is | and is | I could | I should
  there_is:
    - is there | are there | does it have | do you have | whether there is | you have
  possible:
    - can | could | is it possible | possible to | may
  how:
    - how | how to | ways to | way to | method of | ways of
  want:
    - I want | I need | I would like | please | I hope | we want | looking for
  best:
    - best | proper | appropriate | right | fastest | most effective | ideal | optimal
    - suitable | effective | main | possible | most important | necessary | quickest | latest
    - natural | initial | first | early | better | easiest
  article:
    - a | an | the | any | this | these | my | its | their | his | her | of | of the
  negative:
    - no | not | never | cannot | doesn't | don't
  period:
    - day | days | week | weeks | month | months | year | years | hour | hours
  counted:
    - one | two | three | four | five | six | seven | ten | several | few
  because_of:
    - because of | due to | caused by | result of | results from | resulting from
  advise:
    - advise | recommend | recommended | advisable | should | must | need | preferable
