<?xml version="1.0" encoding="utf-8"?>
<posts>
  <row Id="1" PostTypeId="1" AcceptedAnswerId="3" CreationDate="2024-01-05T09:30:00.120" Score="12" Title="How is a migraine treated?" Body="&lt;p&gt;I get a migraine twice a month. What stops an attack?&lt;/p&gt;" Tags="&lt;headache&gt;&lt;medication&gt;" />
  <row Id="2" PostTypeId="2" ParentId="1" CreationDate="2024-01-05T10:00:00.000" Score="9" Body="&lt;p&gt;Regular sleep makes attacks rarer.&lt;/p&gt;" />
  <row Id="3" PostTypeId="2" ParentId="1" CreationDate="2024-01-05T11:15:00.000" Score="4" Body="&lt;p&gt;Rest in a &lt;em&gt;dark&lt;/em&gt; room, and take a painkiller as soon as it starts.&lt;/p&gt;" />
  <row Id="4" PostTypeId="1" CreationDate="2024-02-11T18:02:00.000" Score="5" Title="What causes iron deficiency anaemia?" Body="&lt;p&gt;My ferritin is &amp;lt;10. Why?&lt;/p&gt;" Tags="&lt;blood&gt;" />
  <row Id="5" PostTypeId="2" ParentId="4" CreationDate="2024-02-12T08:40:00.000" Score="3" Body="&lt;ul&gt;&lt;li&gt;Blood loss&lt;/li&gt;&lt;li&gt;A diet with little iron&lt;/li&gt;&lt;/ul&gt;" />
  <row Id="6" PostTypeId="1" CreationDate="2024-03-01T07:12:00.000" Score="0" Title="Throbbing on one side" Body="&lt;blockquote&gt;&lt;p&gt;&lt;strong&gt;Possible Duplicate:&lt;/strong&gt;&lt;br&gt;How is a migraine treated?&lt;/p&gt;&lt;/blockquote&gt;&lt;p&gt;One side of my head throbs and light hurts my eyes.&lt;/p&gt;" Tags="&lt;headache&gt;" />
  <row Id="7" PostTypeId="1" CreationDate="2024-04-20T21:45:00.000" Score="2" Title="Does coffee give me a headache?" Body="&lt;p&gt;It comes on the days when I skip my morning cup.&lt;/p&gt;" Tags="&lt;headache&gt;&lt;diet&gt;" />
  <row Id="8" PostTypeId="5" CreationDate="2024-04-21T06:00:00.000" Score="0" Body="&lt;p&gt;For questions about pain in the head.&lt;/p&gt;" />
</posts>
