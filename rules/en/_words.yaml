# Word lists that every rule file of this language may use.
words:
  what:
    - what | what is | what are | what's | whats | what are the | what is the | what the
    - what's the | which | what about the | what exactly is | what exactly are
    - what would be | what would be the | what are some | what are the possible
    - what kind of | what type of | what sort of | what other | which is the | what's a
    - what is a
  whether:
    - is | are | does | do | can | could | will | would | whether | should | may | hl | am
    - did | was | might | shall | wondering if | wonder if | know if | ask if | tell me if
    - find out if
  statement:
    - it is | this is | there is | there are | which is | that is | he is | she is
    - they are | is not | are not | do not | does not | can not | will not | I do | I can
    - I will | I would | it can | it will | to do | problem is | and is | I could
    - I should | I am | I was | it was | he was | she was | that was | which was
    - there was | I did | did not | was not | am not | we are | you are | who is | who are
    - and are | I may | it may | he can | she can | that can | which can | we can
    - could not | would not | should not | may not | he will | she will | it would
    - it does | we do | they do | name is | pain is | age is | result is | weight is
    - son is | daughter is | wife is | husband is | mother is | father is | and was
    - but is
  there_is:
    - is there | are there | does it have | do you have | whether there is | you have
    - is it there | are you aware of | do you know of | if there is | if there are
    - whether there are | know of any | does anyone know of
  possible:
    - can | could | is it possible | possible to | may | is it ok | is it okay
    - am I able to | will I be able to | would it be possible
  how:
    - how | how to | ways to | way to | method of | ways of | how do I | how can I
    - how do you | best way to | any way to | tips to | tips for | tips on | advice on
  want:
    - I want | I need | I would like | please | I hope | we want | looking for | I'd like
    - would like | we need | we would like | seeking | searching for | trying to find
    - interested in | kindly | I am looking | hoping to
  best:
    - best | proper | appropriate | right | fastest | most effective | ideal | optimal
    - suitable | effective | main | possible | most important | necessary | quickest
    - latest | natural | initial | first | early | better | easiest | current | new
    - newest | recommended | correct | safest | available | standard | usual | common
    - typical | home | good | potential | likely | underlying | exact | real | long term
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
  enquire:
    - need to know | want to know | like to know | wanted to know | tell me | let me know
    - send me | wondering | find out | explain | curious | question about
    - questions about
  personal:
    - I | my | he | she | his | her | we | our | no | not | after | thank | thanks
