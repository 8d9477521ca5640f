openapi: 3.1.0
info:
  title: cqarank
  version: "1"
  description: >-
    Rerank community question answering. Bodies are JSON in UTF-8. Only updates and feedback are
    stored. Spans count Unicode code points. A field that is not described here is refused, except
    in the requests of other rerank services. Where the server has a token, every request but
    GET /health needs it, as a bearer token. A page of a site named with `--box-origin` may call
    POST /ask without it.

security: [{}, {token: []}]

paths:
  /rerank:
    post:
      operationId: rerank
      summary: Rank a query's candidates
      description: >-
        The scores are those of `cqarank rerank` on a file that holds this one thread. With `texts`
        in place of `candidates`, this is the request of Text Embeddings Inference, and the reply
        is a list of `index` and `score`. With `documents`, it is that of `/v1/rerank`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - {$ref: "#/components/schemas/Thread"}
                - {$ref: "#/components/schemas/Texts"}
                - {$ref: "#/components/schemas/Documents"}
            example: &thread
              query: What is the treatment for migraine?
              candidates:
                - {id: "7", question: "What causes hair loss?"}
                - {id: "8", question: "How is migraine treated?", answer: With Ibuprofen 400 mg.}
      responses:
        "200":
          description: The candidates, best first
          content:
            application/json:
              schema:
                oneOf:
                  - {$ref: "#/components/schemas/Ranking"}
                  - {$ref: "#/components/schemas/RankedTexts"}
                  - {$ref: "#/components/schemas/RankedDocuments"}
        4XX: {$ref: "#/components/responses/Refusal"}

  /v1/rerank:
    post:
      operationId: rerank_v1
      summary: Rank documents, as Cohere and Jina do
      description: The order of the documents counts for nothing. Other fields, such as `model`, are ignored.
      requestBody: {$ref: "#/components/requestBodies/Documents"}
      responses: &ranked_documents
        "200":
          description: The documents, best first
          content: {application/json: {schema: {$ref: "#/components/schemas/RankedDocuments"}}}
        4XX: {$ref: "#/components/responses/Refusal"}

  /v2/rerank:
    post:
      operationId: rerank_v2
      summary: The same, for Cohere's second client
      requestBody: {$ref: "#/components/requestBodies/Documents"}
      responses: *ranked_documents

  /explain:
    post:
      operationId: explain
      summary: Rank them, and say why
      description: The same ranking, with each member's part in it, and the terms and rules found.
      requestBody: {$ref: "#/components/requestBodies/Thread"}
      responses:
        "200":
          description: One record of `cqarank rerank --explain`
          content: {application/json: {schema: {$ref: "#/components/schemas/Explanation"}}}
        4XX: {$ref: "#/components/responses/Refusal"}

  /types:
    post:
      operationId: types
      summary: Type a question by rules
      requestBody: {$ref: "#/components/requestBodies/Question"}
      responses:
        "200":
          description: What the rules find
          content: {application/json: {schema: {$ref: "#/components/schemas/Findings"}}}
        4XX: {$ref: "#/components/responses/Refusal"}

  /qtype:
    post:
      operationId: qtype
      summary: Type a question by a trained model
      description: Needs `--qtype DIR`.
      requestBody: {$ref: "#/components/requestBodies/Question"}
      responses:
        "200":
          description: The model's prediction
          content: {application/json: {schema: {$ref: "#/components/schemas/Prediction"}}}
        4XX: {$ref: "#/components/responses/Refusal"}

  /ask:
    post:
      operationId: ask
      summary: Find the archive's best posts for a question
      description: Needs `--index DIR`. Give either `question` or `like`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                question: {type: string}
                like: {type: [string, number], description: The id of a post whose question to ask; it is left out}
                top: {type: integer, minimum: 1, maximum: 5000, default: 10, description: How many posts to give; 10 unless given}
                offset: {type: integer, minimum: 0, default: 0, description: "How many to pass over first, for a later page"}
                min_score: {type: number, description: Posts that score lower are left out}
                where: {type: [object, array], description: 'Conditions that all must hold, as {"tags": "asthma"} or ["tags=asthma", "votes>=3"]'}
                partial: {type: boolean, default: false, description: "The last word may be unfinished, as in a search box; the reply is then never answered"}
                exclude: {type: array, items: {type: [string, number]}, description: The ids of posts to leave out}
            example: {question: "ما علاج الصداع النصفي؟", top: 3}
      responses:
        "200":
          description: The posts, best first
          content: {application/json: {schema: {$ref: "#/components/schemas/Answers"}}}
        4XX: {$ref: "#/components/responses/Refusal"}

  /update:
    post:
      operationId: update
      summary: Add, change and delete posts
      description: As `cqarank update`, all at once or not at all. Needs `--index DIR` and a token.
      security: &token_only [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                posts: {type: array, items: {type: object}, description: "Rows, with the index's columns as keys. One with an id and no text changes only the fields that it has"}
                delete: {type: array, items: {type: [string, number]}, description: The ids of posts to erase}
            example: {posts: [], delete: []}
      responses:
        "200":
          description: How many posts it changed
          content:
            application/json:
              schema:
                type: object
                required: [added, replaced, unchanged, deleted, posts]
                properties:
                  added: {type: integer}
                  replaced: {type: integer}
                  unchanged: {type: integer}
                  deleted: {type: integer}
                  posts: {type: integer, description: How many the index now has}
        4XX: {$ref: "#/components/responses/Refusal"}

  /duplicates:
    post:
      operationId: duplicates
      summary: List posts that probably ask the same
      description: As `cqarank duplicates`. Needs `--index DIR` and a token.
      security: *token_only
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                top: {type: integer, minimum: 1, default: 1000, description: "The most pairs to list; 1,000 unless given"}
                least: {type: number, minimum: 0, maximum: 1, default: 0.5, description: The lowest probability to list; 0.5 unless given}
            example: {top: 10}
      responses:
        "200":
          description: The pairs, best first
          content:
            application/json:
              schema:
                type: object
                required: [duplicates, groups]
                properties:
                  duplicates: {type: array, items: {type: object}, description: "Each is a pair of `cqarank duplicates --json`"}
                  groups: {type: array, items: {type: object}, description: "The same, gathered: each has its group number, its posts and its pairs"}
        4XX: {$ref: "#/components/responses/Refusal"}

  /feedback:
    post:
      operationId: feedback
      summary: Record whether posts helped, or erase such records
      description: As `cqarank feedback`. The questions are stored in the index. Needs `--index DIR` and a token.
      security: *token_only
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [feedback]
              properties:
                feedback:
                  type: array
                  items:
                    type: object
                    properties:
                      post: {type: [string, number], description: The id of the post that was shown}
                      helpful: {type: boolean}
                      question: {type: string, description: What the reader asked}
                      like: {type: [string, number], description: "In place of a question, the id of the post that asked"}
                      user: {type: [string, number], description: "Who gave the verdict; only a hash is kept"}
                erase: {type: boolean, description: Erase every verdict that matches all that a row has}
            example: {feedback: []}
      responses:
        "200":
          description: What became of the rows
          content:
            application/json:
              schema:
                type: object
                required: [recorded, unchanged, skipped, erased, verdicts]
                properties:
                  recorded: {type: integer}
                  unchanged: {type: integer}
                  skipped: {type: integer, description: Rows that name an absent post}
                  erased: {type: integer}
                  verdicts: {type: integer, description: How many the index now has}
        4XX: {$ref: "#/components/responses/Refusal"}

  /health:
    get:
      operationId: health
      summary: Whether the server is ready
      security: []
      responses:
        "200":
          description: What it has loaded
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}

  /info:
    get:
      operationId: info
      summary: Say that this is a reranker, as Text Embeddings Inference does
      responses:
        "200":
          description: The kind of model, and its limits
          content:
            application/json:
              schema:
                type: object
                properties:
                  model_id: {type: string}
                  model_type: {type: object, description: Its one key is reranker}
                  max_client_batch_size: {type: integer, description: The most texts in a request}
                  max_input_length: {type: integer, description: The most characters in a text}

  /metrics:
    get:
      operationId: metrics
      summary: Counts and times of requests, for Prometheus
      responses:
        "200":
          description: The figures of all workers together, with nothing of any request
          content: {text/plain: {schema: {type: string}}}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}

  requestBodies:
    Thread:
      required: true
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Thread"}
          example: *thread
    Documents:
      required: true
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Documents"}
          example:
            query: What is the treatment for migraine?
            documents: ["What causes hair loss?", "Migraine is treated with Ibuprofen."]
            top_n: 1
            return_documents: true
    Question:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [question]
            properties: {question: {type: string}}
          example: {question: "ما علاج الصداع النصفي؟"}

  responses:
    Refusal:
      description: >-
        400 malformed; 401 no token; 403 a foreign Host or Origin, or no token is set; 404 not
        served; 413 too large; 429 a visitor's rate
      content:
        application/json:
          schema:
            type: object
            required: [detail]
            properties: {detail: {type: string, description: The cause and the remedy}}

  schemas:
    Thread:
      type: object
      required: [query, candidates]
      properties:
        id: {type: [string, integer], description: "Given back in the reply; 1 unless given"}
        query: {type: string}
        candidates:
          type: array
          maxItems: 5000
          items:
            type: object
            required: [id, question]
            properties:
              id: {type: [string, integer]}
              question: {type: string}
              answer: {type: string}
              position: {type: integer, description: "The search engine's rank; the list's order is not one"}
              rank: {type: integer, description: Another name for position}
              votes: {type: number}
              accepted: {type: boolean}
              by_asker: {type: boolean}
              facts:
                type: object
                additionalProperties: {type: [number, boolean]}
                description: Your own numbers, which a model trained with them weighs
              votes: {type: number}
              accepted: {type: boolean}
              by_asker: {type: boolean, description: Whether the query's asker wrote it}
              facts: {type: object, description: "Your own numbers about it, by name"}
              label: {type: [boolean, string], description: Never read by the ranking}
              weight: {type: number, description: "The label's weight, never read by the ranking"}
    Documents:
      type: object
      required: [query, documents]
      properties:
        query: {type: string}
        documents:
          type: array
          maxItems: 5000
          items: {type: [string, object]}
          description: "Strings, or objects with a text, or objects with a question and an answer"
        top_n: {type: [integer, "null"], minimum: 1, description: How many to give; all unless given}
        top_k: {type: [integer, "null"], minimum: 1, description: Another name for top_n}
        rank_fields: {type: array, items: {type: string}, description: The keys to read in place of text}
        return_documents: {type: boolean}
    Texts:
      type: object
      required: [query, texts]
      properties:
        query: {type: string}
        texts: {type: array, maxItems: 5000, items: {type: string}}
        top_n: {type: [integer, "null"], minimum: 1}
        raw_scores: {type: boolean, description: "Give the system's own scores, which may lie outside 0 to 1"}
        return_text: {type: boolean}
    RankedDocuments:
      type: object
      required: [results]
      properties:
        results:
          type: array
          items:
            type: object
            required: [index, relevance_score]
            properties:
              index: {type: integer, description: "Its place in the request, from 0"}
              relevance_score: {type: number, description: "From 0 to 1, and a probability with the presets fast and best"}
              document: {type: object, description: With return_documents}
    RankedTexts:
      type: array
      items:
        type: object
        required: [index, score]
        properties: {index: {type: integer}, score: {type: number}, text: {type: string}}
    Ranking:
      type: object
      required: [id, candidates]
      properties:
        id: {type: string}
        candidates:
          type: array
          items:
            type: object
            required: [id, score, relevant]
            properties:
              id: {type: string}
              score: {type: number, description: "Higher is better; a probability with the presets fast and best"}
              relevant: {type: boolean}
    Explanation:
      type: object
      required: [id, query, terms, rules, candidates]
      properties:
        id: {type: string}
        query: {type: string}
        terms: &terms
          type: array
          items: {type: object}
          description: "Each has concept, category, field, text, start, end, negated and shared"
        rules: &rules
          type: array
          items: {type: object}
          description: "Each has id, type, kind, field, start and end"
        candidates:
          type: array
          items:
            type: object
            required: [id, rank, score, relevant, question, answer, members, terms, rules]
            properties:
              id: {type: string}
              rank: {type: integer}
              score: {type: number}
              relevant: {type: boolean}
              question: {type: string}
              answer: {type: string}
              members: {type: object, description: "By name, each member's score and contribution"}
              differs: {type: array, items: {type: array}, description: "Each conflict, as [asked, offered]"}
              terms: *terms
              rules: *rules
    Findings:
      type: object
      required: [language, types, terms, slots, rules]
      properties:
        language: {type: string, enum: [ar, en]}
        types: {type: array, items: {type: string}, description: In the order in which they are asked}
        terms: {type: array, items: {type: object}, description: "Each has id, category, text, start, end and negated"}
        slots: {type: object, description: "The terms, by type and slot"}
        rules: {type: array, items: {type: object}, description: "Each has rule, type, text, start and end"}
    Prediction:
      type: object
      required: [labels, types, probabilities]
      properties:
        labels: {type: array, items: {type: string}, description: The likeliest first}
        types: {type: array, items: {type: string}, description: The finer types below the label}
        probabilities: {type: object, description: Of every label}
    Answers:
      type: object
      required: [question, answered, on_topic, candidates]
      properties:
        question: {type: string}
        read_as: {type: string, description: The question after any correction. A visitor is not given it}
        answered: {type: boolean, description: "The first post probably asks what was asked, with no conflict"}
        on_topic: {type: boolean, description: "The forum covers the subject, though no post may answer"}
        candidates:
          type: array
          items:
            type: object
            required: [id, question, answer, score, relevant]
            properties:
              id: {type: string}
              question: {type: string, description: The title and the body}
              answer: {type: string, description: "The best one, if there is any"}
              score: {type: number}
              relevant: {type: boolean}
              differs:
                type: array
                description: "Each conflict with the question, as [asked, offered]"
                items: {type: array, items: {type: string}}
              title: {type: [string, "null"]}
              answer_id: {type: [string, "null"]}
              accepted: {type: boolean}
              answers: {type: integer, description: How many the post has}
              votes: {type: [integer, "null"]}
              created: {type: [string, "null"]}
              tags: {type: array, items: {type: string}}
              url: {type: [string, "null"], description: "An http, https or relative address"}
              author: {type: [string, "null"]}
              licence: {type: [string, "null"]}
              answer_author: {type: [string, "null"]}
              answer_licence: {type: [string, "null"]}
              links: &links
                type: array
                description: Those inside the answer, each with an http or https address
                items: {type: object, required: [text, url], properties: {text: {type: string}, url: {type: string}}}
              other_answers:
                type: array
                description: Up to 20, best first
                items:
                  type: object
                  required: [id, text, votes, accepted, author, licence, links]
                  properties:
                    id: {type: [string, "null"]}
                    text: {type: string}
                    votes: {type: [integer, "null"]}
                    accepted: {type: boolean}
                    author: {type: [string, "null"]}
                    licence: {type: [string, "null"]}
                    links: *links
              matches: {type: array, items: {type: array}, description: "Where the post's question has the asked words, each as [start, end]"}
              snippet: {type: [object, "null"], description: "The passage with most of those words: its text, its matches, and its field, question or answer"}
    Health:
      type: object
      required: [status, system, trained, archive, revision, qtype]
      properties:
        status: {type: string, const: ok}
        system: {type: string, description: The kind of ranker or combiner}
        trained: {type: boolean, description: Whether it is a saved model}
        archive: {type: [integer, "null"], description: The posts that POST /ask searches}
        revision: {type: [string, "null"], description: It differs once any of those posts has changed}
        qtype: {type: boolean, description: Whether POST /qtype is served}
