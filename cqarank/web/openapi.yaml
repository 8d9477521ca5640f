openapi: 3.1.0
info:
  title: cqarank
  version: "1"
  description: >-
    Rerank community question answering. Bodies are JSON in UTF-8, and nothing of a request is
    stored. Spans count Unicode code points.

paths:
  /rerank:
    post:
      operationId: rerank
      summary: Rank a query's candidates
      description: The scores are those of `cqarank rerank` on a file that holds this one thread.
      requestBody: {$ref: "#/components/requestBodies/Thread"}
      responses:
        "200":
          description: The candidates, best first
          content: {application/json: {schema: {$ref: "#/components/schemas/Ranking"}}}
        4XX: {$ref: "#/components/responses/Refusal"}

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
      summary: Find the archive's best pairs for a question
      description: Needs `--index DIR`. BM25 retrieves 30 pairs, or `top` if more, to be reranked.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [question]
              properties:
                question: {type: string}
                top: {type: integer, minimum: 1, maximum: 5000, default: 10, description: How many pairs to give; 10 unless given}
            example: {question: "ما علاج الصداع النصفي؟", top: 3}
      responses:
        "200":
          description: The pairs, best first
          content: {application/json: {schema: {$ref: "#/components/schemas/Answers"}}}
        4XX: {$ref: "#/components/responses/Refusal"}

  /health:
    get:
      operationId: health
      summary: Whether the server is ready
      responses:
        "200":
          description: What it has loaded
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}

components:
  requestBodies:
    Thread:
      required: true
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Thread"}
          example:
            id: "1"
            query: What is the treatment for migraine?
            candidates:
              - {id: "7", question: "What causes hair loss?"}
              - {id: "8", question: "How is migraine treated?", answer: With Ibuprofen 400 mg.}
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
        400 malformed; 403 a foreign Host or Origin; 404 not served; 413 over 16 MB
      content:
        application/json:
          schema:
            type: object
            required: [detail]
            properties: {detail: {type: string, description: The cause and the remedy}}

  schemas:
    Thread:
      type: object
      required: [id, query, candidates]
      properties:
        id: {type: [string, integer]}
        query: {type: string}
        candidates:
          type: array
          maxItems: 5000
          description: In the search engine's order
          items:
            type: object
            required: [id, question]
            properties:
              id: {type: [string, integer]}
              question: {type: string}
              answer: {type: string}
              position: {type: integer, description: "The search engine's rank, if not the list's order"}
              label: {type: [boolean, string], description: Never read by the ranking}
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
      required: [question, candidates]
      properties:
        question: {type: string}
        candidates:
          type: array
          items:
            type: object
            required: [id, question, answer, score, relevant]
            properties:
              id: {type: string}
              question: {type: string}
              answer: {type: string}
              score: {type: number}
              relevant: {type: boolean}
    Health:
      type: object
      required: [status, system, trained, archive, qtype]
      properties:
        status: {type: string, const: ok}
        system: {type: string, description: The kind of ranker or combiner}
        trained: {type: boolean, description: Whether it is a saved model}
        archive: {type: [integer, "null"], description: The pairs that POST /ask searches}
        qtype: {type: boolean, description: Whether POST /qtype is served}
