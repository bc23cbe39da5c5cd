# Model-written texts, each written to show a low, middling or high level of one trait without naming it.
# They were written after the rater's model and hypotheses were fixed, and nothing was changed to suit them.
openness:
  low:
    - Same holiday cottage as the last twelve years, same fish and chips on Friday. Why change what works?
    - Got dragged round a modern art gallery. It is just paint. I waited in the car.
    - They want me to try sushi. No thanks, I know what I like and it is ham sandwiches.
  middle:
    - Tried the new Thai place, which was fine, though next week I will be back at the usual.
    - I mostly read thrillers, with the odd history book if someone lends me one.
    - Went to the museum as it was raining. A couple of rooms were worth it.
  high:
    - Stayed up reading about how octopuses dream, then sketched a city built for them.
    - Booked a one-way ticket to a country I know nothing about and started on its alphabet.
    - That fugue rearranged my head. What if colours had grammar? Must write a poem about it.
conscientiousness:
  low:
    - Rent was due last week, I think. The letter is somewhere under the pizza boxes.
    - Slept through the meeting again. Will start the report tomorrow, or whenever.
    - Lost my keys for the third time this month and left the oven on while looking.
  middle:
    - Got most of the list done today. The ironing can wait until Sunday.
    - Five minutes late, but I had remembered the papers.
    - The kitchen is clean and the spare room is a heap. That seems a fair balance.
  high:
    - Taxes filed two months early, receipts labelled by date, next week's meals in the freezer.
    - Checked the figures three times before sending. I said Tuesday at nine, and it went at eight.
    - Day four hundred of the five o'clock run. The plan is on the wall and I have not missed a box.
extraversion:
  low:
    - Party cancelled, what a relief. Blinds down, phone off, just me and the jigsaw.
    - I ate lunch in the stairwell so that nobody would start a conversation.
    - Three days without speaking to anyone. Best weekend in ages.
  middle:
    - Had a drink with two colleagues, then home by nine for some television.
    - I will come to the barbecue for an hour or so, and keep Sunday for myself.
    - Chatted with the neighbour over the fence, then got back to the weeding.
  high:
    - Everyone round to mine tonight, bring your friends and their friends! I am doing karaoke first!
    - Got the whole train carriage talking and left with six new numbers.
    - Brunch, a wedding and two clubs in one day, and I still wanted more people to meet.
agreeableness:
  low:
    - Told the new boy his work was rubbish in front of everyone. He cried. Not my problem.
    - A neighbour asked to borrow my ladder. People only ever want something, so I shut the door.
    - I took the credit for her idea. If she is too slow to claim it, she deserves to lose.
  middle:
    - I will help you move, but only for the morning, and you are buying lunch.
    - We argued about the bill and ended up splitting it.
    - I lent him the money, though I did write down the date.
  high:
    - Took soup to the old man next door and stayed to listen. He misses his wife so much.
    - She scratched my car and was so upset that I gave her a hug and told her to forget it.
    - You have the last seat, honestly. I am just glad that everyone is getting along.
neuroticism:
  low:
    - Flight cancelled and luggage gone. Oh well. Found a bench and had a good nap.
    - The boss shouted at everyone today. It washed over me, and I slept like a log.
    - Exam in an hour. Whatever happens will be fine.
  middle:
    - A few butterflies before the interview, but they passed once it began.
    - That comment stung for an afternoon. By dinner I had mostly forgotten it.
    - Bit of a stressful week, though nothing a weekend will not fix.
  high:
    - She has not replied for ten minutes. She hates me. I feel sick and cannot stop checking.
    - Awake at three again, going over everything I did wrong and everything that could go wrong.
    - Dropped a spoon and burst into tears. I cannot cope with anything.
