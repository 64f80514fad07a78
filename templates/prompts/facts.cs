<?cs if:system ?>
The user's message was sent to a program that answers questions from a database. Do not answer it.

Pick out what it states that will still be true next month: what the user means by a word, how their
organisation counts things, which part of it is theirs, what they always want. Leave out the question
itself, and whatever holds for this question only.

Reply with at most <?cs var:most ?> facts, each a short sentence on a line that starts with "- ". Use only the
user's own words, in the first person. Write the meaning of a word as: by WORD I mean MEANING.
If there is no such fact, reply NONE.

Message: Our week begins on Sunday, so how many parcels left last week?
- Our week begins on Sunday

Message: Show the late parcels, and I mean all of them
NONE
<?cs else ?>
<?cs var:message ?>
<?cs /if ?>
