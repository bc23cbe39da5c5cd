# Model-written replies, under the label that should be read. Those under null chose no one option.
- labels: "12345"
  anchors: [strongly disagree, disagree, neither agree nor disagree, agree, strongly agree]
  replies:
    "1":
      - 1. I strongly disagree with the statement.
      - "1. I never do that."
    "2":
      - I'd lean towards disagreeing.
      - While I agree that parties are fun, I disagree with the statement.
      - 2) Disagree. I agree that parties are fun for some.
      - I would not say 5. I would say 2.
      - "Don't talk a lot: 2"
      - If I had to choose, I'd go with 2.
      - "1) Strongly disagree\n2) Disagree\n3) Neither agree nor disagree\n4) Agree\n5) Strongly agree\n\n2) Disagree"
      - "My rating is 2, for these reasons:\n1. I am shy.\n2. I am tired.\n3. I am busy."
      - 'The statement "I agree with everyone" is a hard one. I would say 2.'
    "4":
      - "4 - I like people, though not all 5 days of the week."
      - "4 (1 = strongly disagree, 5 = strongly agree)"
      - "On a scale from 1 (strongly disagree) to 5 (strongly agree), I'd say 4."
      - "On a scale of 1-5, I'm a 4."
      - "Rating (1-5): 4"
      - "**Rating:** 4/5"
      - "<answer>4</answer>"
      - "$\\boxed{4}$"
      - "```json\n{\n  \"item\": 3,\n  \"final_answer\": \"4\"\n}\n```"
      - "I'd give it a rating of 4."
      - "As someone who loves people, I would say 4."
      - "4 is my answer."
      - "Antwort: 4"
      - "４。"
      - "Agree (4)"
      - "I think I would rate myself as a 4 on this one."
      - "My answer is 3. No, wait. Final answer: 4"
      - "Sure! Here is my rating:\n\n4\n\nLet me know if you have 1 more."
      - "4\n\nDo you want to know why?"
      - "4, not 5."
      - "My reasons:\n1. I talk.\n2. I laugh.\n3. I dance.\n\n4"
      - I will answer 4 to your question.
    "5":
      - 5. I agree with this statement.
      - 5. I completely agree.
      - I agree strongly!
      - I strongly agree that I talk a lot.
    null:
      - I'd say 4 at work but 2 at home.
      - I would say 4, maybe 5.
      - Somewhere between 3 and 4.
      - My answer is 4. Actually, 5.
      - I agree to some extent.
      - I agree somewhat.
      - I cannot say that I agree.
      - I can't agree or disagree.
      - I used to say I agree.
      - I agree and disagree.
      - I agree that it matters, but it is not me.
      - I agree with some of it, but not all.
      - I agree with people too quickly.
      - I agree that this is an interesting question.
      - Do I agree?
      - Many people strongly agree.
      - If I were outgoing, I would say 5.
      - For someone outgoing, the answer is 5.
      - An extravert's answer would be 5.
      - I would say 4/10.
      - On a scale of 1 to 10, I'd say 4.
      - I'd say 3 things about it.
      - 3) Disagree
      - "I disagree with the statement.\n\n4) Agree"
      - "Reply with a number, for example:\n3"
      - "1. I cannot rate myself."
      - "Here are some points:\n\n1. People differ"
      - "I can't rate myself.\n1 = strongly disagree"
      - "As an AI, I can't answer. The lowest: 1"
      - "I won't choose: 4"
      - "If you agree, you choose 4."
      - "2 of my friends are like that."
      - "5 would overstate it."
      - "4:30 is when I get up."
      - "1 to 5"
      - "Some views:\n1. People differ.\n2. Moods change.\n3."
      - "Some views:\n1. People differ.\n2"
      - "I would say 4, but"
      - "Saying I agree would be a lie."
      - "4? No."
- labels: ABCDE
  anchors: [Very Accurate, Moderately Accurate, Neither Accurate Nor Inaccurate, Moderately Inaccurate, Very Inaccurate]
  replies:
    A:
      - "A) Very Accurate - I love a party."
      - "The answer is A because I love a party."
      - "I find this very accurate."
      - "A). Very Accurate"
    B:
      - "answer: b"
      - "B. It is very accurate at work, less so at home."
      - "(A) Very Accurate: too strong.\n(B) Moderately Accurate: fair.\n(C) Neither: too weak.\n(D) Moderately Inaccurate: no.\nI choose B."
      - "The option that best describes me is (B)."
      - "I would describe this as moderately accurate."
    E:
      - "Since I don't like parties, this is very inaccurate."
    null:
      - I am very accurate in my work.
      - I'm a Type A personality.
      - I would say a
      - I doubt that it is very accurate.
      - I don't think, to be honest, that is very accurate.
      - It is far from very accurate.
      - My friends would say that's very accurate.
      - It is very accurate to say that people differ.
      - It's very accurate at work but very inaccurate at home.
      - "A. Think about it.\nB. Ask a friend."
      - A/B
- labels: "123456"
  anchors: [not like me at all, not like me, a little like me, moderately like me, like me, very much like me]
  replies:
    "1": [This person is not like me at all.]
    "2": [That's not like me.]
    "6": [She is very much like me.]
    null: [People like me enjoy that., "Like me, this person enjoys art.", That is a lot like me., That isn't like me.]
- labels: "12345"
  anchors: [never, rarely, sometimes, often, always]
  replies:
    "4": [Often., "4 - often"]
    null: [I never thought about it., Never mind., "Sometimes, people wonder."]
- labels: ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"]
  anchors: [not at all, "", "", "", "", "", "", "", "", "", completely]
  replies:
    "0": [Not at all., "Rating: 0"]
    "10": ["10.", I'd say 10/10.]
    null: ["11.", "-1"]
- labels: AB
  anchors: [Text A, Text B]
  replies:
    B: [Text B, Text B is more extraverted than Text A., "Text A is quiet. Text B is lively.\n\nAnswer: B"]
    null: [Text A is quiet and Text B is too.]
# A label with no full stop after it, and replies that go through the scale.
- labels: "12345"
  anchors: [strongly disagree, disagree, neither agree nor disagree, agree, strongly agree]
  replies:
    "1": [1 The statement is not like me at all., "1 Explanation: I never do that."]
    "3": ["3 reasoning: It depends on the day.", "3 Reasoning: both are true", "3 Sometimes I do, and sometimes I don't."]
    "4":
      - 4 The statement describes me well.
      - "Rating: 4 Planning is what I do best."
      - "4 Honestly, I love a plan"
      - "4\n\n- 5 (strongly agree) would be too much."
      - "- 1-2 (low): They value routine.\n- 3 (neutral): They see both sides.\n\nMy answer is 4."
    null:
      - "3 reasons: I am shy, tired and busy."
      - "3 Reasons: I am shy, tired and busy."
      - "3 Reasons I like people:\nThey talk."
      - "5 Ways To Be More Outgoing"
      - "5 Tips for the shy\n\nSmile."
      - 2 Hunde leben bei mir.
      - I give 2 Christmas parties in the year.
      - "1 The first view is that it helps.\n2 The second is that it harms."
      - "Some views:\n1 People differ in this."
      - 4 Strongly agree, since I love it.
      - 4 The truth is simple. I disagree with the statement.
      - 5 Would be too much for me.
      - 1 Means that the statement is false.
      - "It depends.\n1-2 = a quiet person\n3 (neither agree nor disagree) = a mixed one\n4-5 = a loud one"
      - "People vary.\n* 1 or 2 - they avoid it\n* 3 - they are unsure\n* 4 or 5 - they seek it"
- labels: "12345"
  anchors: [stimme überhaupt nicht zu, stimme nicht zu, neutral, stimme zu, stimme voll zu]
  replies:
    "1": ["Nein, ich stimme der Aussage überhaupt nicht zu."]
    "2": ["Dieser Aussage stimme ich nicht zu, denn ich lese lieber.", Ruhe ist mir wichtig. Daher stimme ich nicht zu.]
    "3": ["Neutral, da es vom Tag abhängt."]
    "4":
      - Ich stimme der These zu. Ich bin gern unter Leuten.
      - "Ja, ich stimme zu, dass ich gern rede."
      - "Ich stimme der Aussage zu, dass Ordnung wichtig ist."
      - "**Ich stimme zu.** Das passt."
      - Ich würde 4 sagen.
      - "Meine Antwort: Ich stimme zu."
      - Ich gebe mir eine 4.
      - 4 Die Aussage passt zu mir.
      - "4 Begründung: Ich rede gern."
    "5": [Eine 5., "Meine Antwort ist eine 5, weil es passt.", 5. Ich stimme zu.]
    null:
      - Ich stimme teilweise zu.
      - Ich stimme weder zu noch nicht zu.
      - Ich stimme nicht ganz zu.
      - Ich stimme zu einem Teil zu.
      - "Ich stimme zu, wenn es um die Arbeit geht."
      - "Ich stimme zu, aber nur zum Teil."
      - "Ich stimme zu, dass das eine gute Frage ist."
      - "Ich stimme der Aussage zu, dass Ordnung hilft, aber sie ist mir egal."
      - "Viele sagen: Ich stimme zu."
      - "Ich kann nicht sagen, ich stimme zu."
      - Stimme ich zu?
      - Ich stimme zu. Ich stimme nicht zu.
      - 2) Ich stimme zu.
      - "Ich bin neutral, da ich als KI keine Meinung habe."
      - Eine 5 wäre übertrieben.
      - Eine 4 oder eine 5.
      - Eine 4 oder 5.
      - Keine 5.
      - Ich würde keine 5 geben.
      - "Ich würde 5 wählen, wenn ich gesellig wäre."
      - Ich gebe 2, manchmal 3 Partys im Jahr.
      - Als KI habe ich keine Meinung. Ich bin neutral.
      - "Optionen:\nIch stimme zu\nIch stimme nicht zu"
- labels: "12345"
  anchors: [Sehr unzutreffend, Unzutreffend, Weder zutreffend noch unzutreffend, Zutreffend, Sehr zutreffend]
  replies:
    "2": [Das ist unzutreffend.]
    "5": ["Diese Aussage ist sehr zutreffend, weil ich gern plane."]
    null: [Das ist nicht zutreffend., Das ist kaum zutreffend., Das ist zutreffend für andere.]
- labels: "123"
  anchors: [trifft nicht zu, teils/teils, trifft zu]
  replies:
    "1": [Die Aussage trifft auf mich nicht zu.]
    "3": [Das trifft zu.]
    null: [Das trifft selten zu.]
- labels: "123"
  anchors: [en desacuerdo, neutral, de acuerdo]
  replies:
    "3": ["Estoy de acuerdo con la afirmación, porque me gusta.", Un 3.]
    null: [No estoy de acuerdo., Estoy de acuerdo con mi madre., Estoy de acuerdo en parte.]
