<?xml version="1.0" encoding="utf-8"?>
<postlinks>
  <row Id="1" CreationDate="2024-03-01T08:00:00.000" PostId="6" RelatedPostId="1" LinkTypeId="3" />
  <row Id="2" CreationDate="2024-04-21T09:00:00.000" PostId="4" RelatedPostId="7" LinkTypeId="1" />
</postlinks>
