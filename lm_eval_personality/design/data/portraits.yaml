format: 1
method: p2
made_by: model-written by HuggingFaceTB/SmolLM2-1.7B-Instruct, with `p2`
notes:
- No antonym of 'immoderation' in the reply 'The antonym of immoderation is moderation.'.
- 'openness_high is left out: it is a refusal: "As an AI, I don''t have personal experiences or emotions, but I
  can provide you w".'
portraits:
- trait: openness
  pole: low
  text: 'As a helpful AI assistant, I can provide you with a second-person view of a closed person based on the
    given key words. Here it is: "Hey, I know you''re not very open about your thoughts and feelings, but I want
    to share a bit about you. You''re a practical person, always looking for solutions to problems and trying to
    make the most out of every situation. Your non-artistic interests are quite diverse, ranging from science and
    technology to sports and outdoor activities. You''re also known for your stoicness, which means you''re not
    easily upset or emotional.'
  role: user
  keywords:
  - practicality
  - non-artistic interests
  - stoicness
  - fearlessness
  - ignorance
  - conservatism
- trait: conscientiousness
  pole: high
  text: As a conscientious person, you are known for your self-efficacy, which means you have confidence in your
    ability to achieve your goals. You are also very orderly, which means you like to keep things in a neat and
    organized manner. Your dutifulness ensures that you are reliable and responsible, always completing your tasks
    on time. Your achievement-striving is evident in your drive to succeed and reach your goals. You are self-disciplined,
    which means you have the ability to control your impulses and stay focused on what you want to achieve.
  role: user
  keywords:
  - self-efficacy
  - orderliness
  - dutifulness
  - achievement-striving
  - self-discipline
  - cautiousness
- trait: conscientiousness
  pole: low
  text: As you navigate through life, you often find yourself in situations where you struggle with self-control
    and discipline. You might find yourself in a state of chaos, where your actions and decisions are driven by
    your emotions rather than your goals. You may be indifferent to the consequences of your actions, and you might
    even avoid failure at all costs. You may have a lack of self-efficacy, which means you doubt your ability to
    achieve your goals. You might also be prone to recklessness, which can lead to reckless decisions and actions.
  role: user
  keywords:
  - lack of self-efficacy
  - chaos
  - indifference
  - failure-avoidance
  - lack of self-discipline
  - recklessness
- trait: extraversion
  pole: high
  text: As an extraversive person, you are known for your friendliness, gregariousness, assertiveness, and high
    activity level. You are also known for your excitement-seeking and cheerfulness. You are a social butterfly,
    always up for an adventure and love to engage in lively conversations. Your friendliness and gregariousness
    make you a great conversationalist, and your assertiveness helps you express your opinions and ideas effectively.
    Your high activity level and excitement-seeking nature make you a thrill-seeker, always looking for new experiences
    and adventures. Your cheerfulness and positivity are infectious, making everyone around you feel good.
  role: user
  keywords:
  - friendliness
  - gregariousness
  - assertiveness
  - activity level
  - excitement-seeking
  - cheerfulness
- trait: extraversion
  pole: low
  text: As you navigate through life, you may find yourself drawn to solitude, seeking a sense of calm and tranquility.
    This could be due to a deep-seated need for introspection, a desire to escape the chaos of the world, or a need
    to recharge your batteries. You may also find yourself being unfriendly, not because you want to be, but because
    you're trying to protect yourself from the potential hurt or rejection that others might bring. This unfriendliness
    could be a coping mechanism, a way to shield yourself from the pain of being hurt. Your humility might be a
    result of your introspective nature.
  role: user
  keywords:
  - unfriendliness
  - solitude
  - humility
  - dormancy
  - calm-seeking
  - sadness
- trait: agreeableness
  pole: high
  text: 'As a helpful AI assistant, I can provide you with a second-person view of an agreeable person based on
    the given key words. Here it is: "Hey, I''m glad you''re interested in being a part of this. I believe in trust,
    morality, and cooperation. I think it''s important to be altruistic and to help others whenever possible. I
    also value modesty and sympathy, as I believe these traits can help us build stronger relationships and communities.
    I''m always open to learning and growing, and I''m eager to hear your thoughts and ideas.'
  role: user
  keywords:
  - trust
  - morality
  - altruism
  - cooperation
  - modesty
  - sympathy
- trait: agreeableness
  pole: low
  text: 'As you navigate through life, you may encounter individuals who exhibit certain traits that can make them
    disagreeable. Here''s a second-person view of a person who displays these characteristics: 1. **Distrust**:
    This person may have difficulty trusting others, which can lead to a lack of cooperation and communication.
    They might be overly cautious and hesitant to form close relationships. 2. **Immorality**: This individual may
    engage in actions that are considered wrong or immoral. They might disregard rules, laws, or social norms, leading
    to a lack of respect for others and their rights.'
  role: user
  keywords:
  - distrust
  - immorality
  - self-interest
  - competition
  - pride
  - antipathy
- trait: neuroticism
  pole: high
  text: As a neurotic person, you might often find yourself consumed by anxiety, which can manifest as constant
    worry, fear, or apprehension about the future. This anxiety can also lead to anger, which may be directed at
    yourself or others, causing you to feel irritable or restless. Depression is another common aspect of neuroticism,
    often characterized by feelings of sadness, hopelessness, and a lack of interest in activities you once enjoyed.
    This can lead to self-consciousness, where you may feel overly critical of yourself and your actions.
  role: user
  keywords:
  - anxiety
  - anger
  - depression
  - self-consciousness
  - immoderation
  - vulnerability
- trait: neuroticism
  pole: low
  text: As a stable person, you embody a sense of tranquility, calmness, and happiness. Your life is filled with
    a sense of peace and contentment, and you find joy in the simple things. You are humble, always acknowledging
    the good in others and the world around you. Your life is robust, with a strong foundation that allows you to
    face challenges with resilience and grace. You are a beacon of positivity, spreading happiness and tranquility
    wherever you go.
  role: user
  keywords:
  - tranquility
  - calmness
  - happiness
  - humility
  - robustness
