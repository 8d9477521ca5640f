# Word lists that every rule file of this language may use.
words:
  # The last few are Arabic for "what", as a translator spells what it cannot read.
  what:
    - what | what is | what are | what's | whats | what are the | what is the | what the
    - what's the | which | what about the | what exactly is | what exactly are
    - what would be | what would be the | what are some | what are the possible
    - what kind of | what type of | what sort of | what other | which is the | what's a
    - what is a | what it is | what are some of the | what about | which are the
    - what's your | what is your | shaw | henw | maho | vmaho | mahe | vmahe
  whether:
    - is | are | does | do | can | could | will | would | whether | should | may | hl | am
    - did | was | might | shall | wondering if | wonder if | know if | ask if | tell me if
    - find out if
  statement:
    - it is | this is | there is | there are | which is | that is | he is | she is
    - they are | is not | are not | do not | does not | can not | will not | I do | I can
    - I will | I would | it can | it will | to do | problem is | and is | I could | I should
    - I am | I was | it was | he was | she was | that was | which was | there was | I did
    - did not | was not | am not | we are | you are | who is | who are | and are | I may
    - it may | he can | she can | that can | which can | we can | could not | would not
    - should not | may not | he will | she will | it would | it does | we do | they do
    - name is | pain is | age is | result is | weight is | son is | daughter is | wife is
    - husband is | mother is | father is | and was | but is | you will | you can | that will
    - which will | this will | who was | they were | there are no | he does | she does
    - he did | she did | I just | you do not | can't | won't | can be | could be | should be
    - may be | will need | would need | which are | we will | can cause | could cause
    - may cause | can lead | could lead | will go away | will be | might be | may have
    - might have | is very | are very | was very | is also | is still | is now | which does
    - that does | this does | do so | I also | isn't | aren't | doesn't | don't | did the
    - said is | as is
  there_is:
    - is there | are there | does it have | do you have | whether there is | is it there
    - are you aware of | do you know of | if there is | if there are | whether there are
    - know of any | does anyone know of | is there such | do you know | does anyone know
    - does anybody know | does anyone have | do you offer | can you recommend
    - can you suggest | can anyone recommend | could you recommend | could you suggest
  possible:
    - can | could | is it possible | possible to | may | is it ok | is it okay
    - am I able to | will I be able to | would it be possible | is there a chance
    - is there any chance | is there a possibility
  how:
    - how | how to | ways to | way to | method of | ways of | how do I | how can I
    - how do you | best way to | any way to | tips to | tips for | tips on | advice on
  want:
    - I want | I need | I would like | please | I hope | we want | looking for | I'd like
    - would like | we need | we would like | seeking | searching for | trying to find
    - interested in | kindly | hoping to | I ask you | I request | I wish | can you give me
    - could you give me | possible to know | I am in need of | I just want | I really need
    - I also want | I am after | I would love | I'd love | we hope | I am requesting
  best:
    - best | proper | appropriate | right | fastest | most effective | ideal | optimal
    - suitable | effective | main | possible | most important | necessary | quickest
    - latest | natural | initial | first | early | better | easiest | current | new | newest
    - recommended | correct | safest | available | standard | usual | common | typical
    - home | good | potential | likely | underlying | exact | real | long term | strongest
    - successful | permanent | final | definitive | quick | simple | special | specific
    - major | most common | most likely | other | useful | over the counter | otc | herbal
    - perfect | radical | most successful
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
    - a result of | stem from | stems from | brought on by
  advise:
    - advise | recommend | recommended | advisable | should | must | need | preferable
  enquire:
    - need to know | want to know | like to know | wanted to know | tell me | let me know
    - send me | wondering | find out | explain | curious | question about | questions about
    - possible to know | love to know | hope to know | curious about | inquire about
    - ask about | asking about | can you tell me | please list | please describe
    - trying to understand | figure out | need to understand | like to understand
    - want to understand | trying to find out | need to find out
  personal:
    - I | my | he | she | his | her | we | our | no | not | after | thank | thanks
  # The last few hold Arabic for "this", as a translator spells it.
  inverted:
    - is it | is this | is that | are these | are they | are those | does it | does this
    - does that | do these | do they | do you | does he | does she | can it | can this
    - could it | could this | will it | will this | will that | would it | would this
    - whether it | whether this | if this is | does the | does my | will the | will my
    - can the | could the | could my | are my | can they | could that | can that | will they
    - would that | is hedda | is hama | is haad
  operation:
    - operation | surgery | surgical | procedure | an operation
  wonder:
    - wondering if | wondering whether | wonder if | wonder whether | know if | know whether
    - ask if | ask whether | asking if | tell me if | tell me whether | find out if
    - find out whether | curious if | is it true | is it possible that | confirm that
    - confirm if | confirm whether
  narrated:
    - no | not | never | without | not a | not the | not any | not very | had | had a
    - have had | took | took a | took the | taking a | taking the | use | use a | used
    - used a | used the | tried | tried a | tried to | gave me | gave me a | prescribed
    - prescribed a | found a | find a | find any | than a | because of | because of the
    - due to | due to the
  # A verb such as "is" asks only at the start of a sentence, or after one of these.
  opener:
    - and | but | so | or | also | then | now | if so | if not | hello | hi | doctor
    - please | question | my question | my question is | first | finally | peace be upon you
    - dr | dear doctor | hey | good morning | good evening | peace
    - peace mercy and blessings of God | peace mercy and blessings be upon you
    - I want to ask | I would like to ask | I want to know | I would like to know
    - I need to know | please tell me | second | secondly | second question | lastly
    - I was wondering | I am wondering
  # What follows these is told, not asked.
  recounted:
    - told me | told us | told him | told her | showed me | taught me | explained
    - explained the | learned | found out | I know | we know | I understand | I knew
    - not explain | no matter | thank you for | thanks for | have read | I read | no longer
    - telling me
  # Within a sentence, one of these asks if its subject follows: a term, or one of the next list.
  auxiliary:
    - is | are | does | do | can | could | will | would | whether | hl
  subject_start:
    - the | my | his | her | this | these | that | it | they | you | such | eating
    - drinking | using | having | being | frequent | too much | excessive
