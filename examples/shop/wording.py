"""The names and sentences that the sample shop is made of. All of it is fiction."""

from typing import NamedTuple


class Region(NamedTuple):
    country: str
    weight: int
    cities: str
    given_names: str
    family_names: str


REGIONS = [
    Region("Spain", 20, "Madrid, Barcelona, Valencia, Seville, Málaga, Bilbao",
           "Lucía, Hugo, Carmen, Pablo, Inés, Álvaro, Marta, Iker, Nuria, Sergio",
           "García, Navarro, Muñoz, Ortega, Iglesias, Serrano, Molina, Peña, Vidal"),
    Region("United Kingdom", 16, "London, Manchester, Bristol, Leeds, Edinburgh",
           "Oliver, Amelia, Priya, Callum, Freya, Imran, Harriet, Owen, Megan, Tom",
           "Hughes, Patel, Whitfield, Murray, Okafor, Bennett, Lloyd, Chapman"),
    Region("Germany", 15, "Berlin, Hamburg, Munich, Cologne, Düsseldorf",
           "Lena, Jonas, Katrin, Felix, Ayşe, Matthias, Greta, Jürgen, Nele",
           "Müller, Schneider, Weiß, Hoffmann, Yılmaz, Krüger, Neumann, Vogel"),
    Region("France", 13, "Paris, Lyon, Marseille, Nantes, Toulouse",
           "Chloé, Louis, Camille, Théo, Manon, Karim, Élodie, Antoine",
           "Moreau, Lefèvre, Girard, Benali, Rousseau, Faure, Mercier, Dubois"),
    Region("Brazil", 11, "São Paulo, Rio de Janeiro, Curitiba, Recife",
           "João, Beatriz, Thiago, Larissa, Rafael, Camila, Caio, Letícia",
           "Silva, Oliveira, Araújo, Gonçalves, Barbosa, Nakamura, Ribeiro"),
    Region("Italy", 8, "Rome, Milan, Turin, Bologna",
           "Giulia, Marco, Chiara, Lorenzo, Elena, Davide, Silvia",
           "Rossi, D'Angelo, Ferrari, Conti, Greco, Lombardi"),
    Region("Peru", 7, "Lima, Arequipa, Cusco",
           "Valeria, Diego, Rosa, Mateo, Ximena, Renzo", "Quispe, Flores, Huamán, Rojas, Chávez, Mamani"),
    Region("Canada", 6, "Toronto, Montréal, Vancouver",
           "Liam, Zoë, Wei, Hannah, Noah, Simran", "Tremblay, Chen, MacDonald, Singh, Gagnon, Wilson"),
    Region("Ireland", 4, "Dublin, Cork, Galway",
           "Aoife, Seán, Niamh, Conor, Róisín", "O'Brien, Murphy, O'Connell, Byrne, Doyle"),
]


class Product(NamedTuple):
    name: str
    category: str
    material: str | None
    cents: int
    popularity: int  # 0: never sold
    parts: str  # the keys of OPINIONS that its buyers write about; the first is its weak point
    description: str


PRODUCTS = [
    Product("Kettle", "Appliances", "stainless steel", 4990, 16, "lid spout boiling handle",
            "Boils 1.7 litres and switches itself off. Hinged lid and a washable limescale filter."),
    Product("Toaster", "Appliances", "stainless steel", 4450, 6, "heat cleaning controls",
            "Two wide slots that take thick bread and bagels, with six browning settings."),
    Product("Blender", "Appliances", None, 8900, 6, "seal motor lid cleaning",
            "A 1.5 litre jug and a motor that crushes ice, for soups and smoothies."),
    Product("Stand Mixer", "Appliances", None, 27900, 2, "weight motor controls",
            "Kneads, whisks and beats in a five litre bowl. Comes with three attachments."),
    Product("Rice Cooker", "Appliances", None, 5900, 4, "coating controls lid",
            "Cooks up to six portions and keeps them warm for hours."),
    Product("Waffle Iron", "Appliances", "aluminium", 3990, 0, "heat",
            "Bakes two deep waffles at once on removable plates."),
    Product("Cast Iron Skillet", "Cookware", "cast iron", 3850, 9, "weight heat handle rust",
            "Seasoned and ready for the hob, the oven or a campfire. 26 cm across."),
    Product("Frying Pan", "Cookware", "aluminium", 2990, 11, "coating handle heat",
            "Light and non-stick, for eggs, fish and pancakes. Works on induction."),
    Product("Dutch Oven", "Cookware", "cast iron", 11900, 4, "weight lid heat",
            "An enamelled pot for slow stews and crusty loaves."),
    Product("Saucepan", "Cookware", "stainless steel", 3400, 7, "handle lid heat",
            "Two litres, with a thick base and measuring marks inside."),
    Product("Wok", "Cookware", "carbon steel", 4200, 4, "rust handle heat",
            "Flat-bottomed and quick to heat, for stir-fries on any hob."),
    Product("Pressure Cooker", "Cookware", "stainless steel", 9500, 3, "seal lid weight",
            "Beans and stock in a third of the time. Holds six litres."),
    Product("Tagine", "Cookware", "ceramic", 5450, 0, "lid",
            "A glazed dish with a conical lid that returns the steam to the food."),
    Product("Chef's Knife", "Knives", "stainless steel", 6900, 9, "blade handle rust",
            "A forged 20 cm blade for nearly every job on the board."),
    Product("Bread Knife", "Knives", "stainless steel", 3250, 4, "handle blade",
            "Long and serrated, so that it cuts a crust without crushing the crumb."),
    Product("Paring Knife", "Knives", "carbon steel", 1490, 6, "rust blade handle",
            "Small and nimble, for peeling and trimming."),
    Product("French Press", "Coffee and Tea", "glass", 2750, 8, "glass spout cleaning",
            "Brews four mugs through a double mesh filter."),
    Product("Moka Pot", "Coffee and Tea", "aluminium", 2490, 7, "seal handle spout",
            "Strong stovetop coffee for three."),
    Product("Coffee Grinder", "Coffee and Tea", None, 6400, 5, "motor controls cleaning",
            "Conical burrs with eighteen steps from fine to coarse."),
    Product("Teapot", "Coffee and Tea", "ceramic", 2900, 5, "spout lid handle",
            "Holds one litre, with a basket for loose leaves."),
    Product("Travel Mug", "Coffee and Tea", "stainless steel", 1990, 10, "seal lid cleaning",
            "Keeps a drink hot for five hours and fits a car's cup holder."),
    Product("Loaf Tin", "Bakeware", "carbon steel", 1250, 5, "coating rust heat",
            "For a one kilo loaf or a tea cake."),
    Product("Baking Sheet", "Bakeware", "aluminium", 1590, 6, "cleaning heat coating",
            "Rimmed, and stiff enough to stay flat in a hot oven."),
    Product("Pie Dish", "Bakeware", "glass", 1850, 3, "glass cleaning heat",
            "Goes from the freezer to the oven to the table."),
    Product("Rolling Pin", "Bakeware", "wood", 1400, 3, "wood weight", "Solid beech with tapered ends."),
    Product("Cutting Board", "Utensils", "wood", 3600, 8, "wood weight cleaning",
            "End-grain oak that is kind to blades, with a groove for juices."),
    Product("Grater", "Utensils", "stainless steel", 1190, 5, "cleaning blade handle",
            "Four sides, from fine zest to thick slices."),
    Product("Whisk", "Utensils", "stainless steel", 790, 6, "handle cleaning", "Twelve springy wires."),
    Product("Kitchen Scale", "Utensils", "glass", 2190, 6, "controls glass", "Weighs to the gram, up to five kilos."),
    Product("Lunch Box", "Storage", "stainless steel", 1790, 6, "seal lid cleaning",
            "Two compartments under a clip-on lid."),
    Product("Spice Jars", "Storage", "glass", 2250, 4, "glass lid", "A set of twelve, with labels."),
    Product("Butter Dish", "Storage", "ceramic", 1350, 0, "lid", "Takes a whole block and keeps it cool."),
]


class Opinions(NamedTuple):
    praise: list[str]
    complaints: list[str]


OPINIONS = {
    "lid": Opinions(
        ["The lid fits snugly and opens with one hand.", "I like that the lid stays put when you tip it.",
         "The lid closes with a reassuring click.", "No rattling from the lid, unlike my old one."],
        ["The lid pops open when I pour.", "After {time} the lid no longer closes properly.",
         "The lid is so stiff that I need both hands to open it.", "The lid rattles and lets the steam out.",
         "A piece of the lid snapped off within {time}.", "The top never sits straight and I have scalded a finger.",
         "Hot water runs off the lid onto my hand whenever I lift it."]),
    "spout": Opinions(
        ["It pours cleanly, without a single drip.", "The spout gives a steady stream that is easy to aim.",
         "Even when full it pours without splashing."],
        ["The spout dribbles down the side every time.", "Pour quickly and half of it lands on the counter.",
         "It started to leak at the base of the spout after {time}."]),
    "boiling": Opinions(
        ["Water for two cups boils in about a minute.", "It is quiet enough to use while the baby sleeps.",
         "The filter really does keep limescale out of my tea."],
        ["It is so loud that we cannot talk while it boils.", "The water tasted of plastic for {time}.",
         "Sometimes it switches off before the water has boiled."]),
    "handle": Opinions(
        ["The handle is comfortable, even with wet hands.", "My {relative} has arthritis and finds it easy to grip.",
         "Well balanced, and the handle feels solid."],
        ["The handle came loose after {time}.", "The handle is slippery and too thin for my hands.",
         "A sharp seam on the handle digs into my palm.", "The grip wobbles however often I tighten it."]),
    "seal": Opinions(
        ["Not one leak in {time} of daily use.", "The seal is tight and comes out for washing.",
         "I was worried about leaks, but it has stayed completely dry."],
        ["It leaks around the seal.", "The rubber ring perished after {time} and now it drips everywhere.",
         "Liquid seeps out however hard I tighten it.", "The gasket holds on to smells."]),
    "heat": Opinions(
        ["It heats evenly from edge to edge.", "Everything comes out golden.", "It gets hot fast and stays hot."],
        ["One side burns while the other stays pale.", "It takes ages to heat up.",
         "There is a hot spot right in the middle."]),
    "coating": Opinions(
        ["Nothing sticks, even without oil.", "The coating still looks new after {time}.",
         "Food slides straight out."],
        ["The coating began to peel after {time}.", "Everything sticks now, though I only use wooden spoons.",
         "The surface scratches if you so much as look at it."]),
    "cleaning": Opinions(
        ["It takes seconds to clean.", "A quick rinse and it is ready again.", "No awkward corners to scrub."],
        ["Cleaning it is a chore.", "Bits get trapped where no brush can reach.", "It stained on first use."]),
    "motor": Opinions(
        ["The motor copes with whatever I give it.", "Powerful, and quieter than I expected.",
         "It does in seconds what took me ten minutes by hand."],
        ["The noise wakes the whole house.", "The motor smells of burning after a minute.",
         "It stopped working after {time}."]),
    "controls": Opinions(
        ["The controls are obvious; I never opened the manual.", "The settings are precise and easy to read."],
        ["The buttons only respond every other press.", "The markings wore off within {time}.",
         "The instructions explain none of the settings."]),
    "weight": Opinions(
        ["It has a satisfying heft and does not slide about.", "Built like a tank; it will outlive me."],
        ["It is much heavier than I expected.", "Too heavy for my {relative} to lift.",
         "It is bulky and fits in none of my cupboards."]),
    "rust": Opinions(
        ["Dry it after washing and it stays spotless.", "No sign of rust after {time}."],
        ["Rust spots appeared within {time}.", "I left it wet once and it turned orange overnight."]),
    "blade": Opinions(
        ["Razor sharp out of the box.", "It has kept its edge for {time}.", "It goes through carrots like butter."],
        ["It was blunt after {time}.", "The edge chipped on a pumpkin.", "It arrived duller than my old one."]),
    "glass": Opinions(
        ["The glass is thick and has survived a few knocks.", "The glass is still clear after many washes."],
        ["The glass cracked after {time}.", "The glass is worryingly thin.", "One light tap and it shattered."]),
    "wood": Opinions(
        ["The grain is beautiful.", "Smooth wood with no splinters, and it only needs a little oil."],
        ["The wood warped after {time}.", "It split along the grain."]),
    "delivery": Opinions(
        ["Delivery was quick.", "It arrived a day early.", "Carefully packed, with no plastic in the box.",
         "The courier kept me informed all the way."],
        ["Delivery took far longer than promised.", "The box arrived crushed.",
         "The parcel was left outside in the rain.", "The tracking link never worked."]),
    "price": Opinions(
        ["Excellent value for the money.", "As good as brands at twice the price."],
        ["Overpriced for what it is.", "I saw it cheaper elsewhere a week later."]),
    "service": Opinions(
        ["Customer service answered my question within the hour.", "The shop sent a spare part free of charge."],
        ["Nobody replied to my emails.", "Support only sent me a link to the manual."]),
}
GENERAL_TOPICS = ["delivery", "delivery", "price", "service"]

OPENINGS = [
    "I have had this for {time}.", "Bought as a present for my {relative}.", "We use it every day.",
    "This replaced one that lasted ten years.", "My {relative} recommended it.", "Got it for our new flat.",
]
VERDICTS = {
    1: ["Avoid.", "I want my money back.", "It is going in the bin."],
    2: ["Disappointing.", "I would not buy it again.", "I expected better."],
    3: ["It does the job.", "Mixed feelings.", "Fine, but nothing special."],
    4: ["Happy with it overall.", "A good buy.", "Nearly perfect."],
    5: ["Highly recommended!", "I would buy it again.", "The best thing in my kitchen."],
}
TIMES = ["a few days", "a week", "ten days", "two weeks", "three weeks", "a month"]
RELATIVES = ["mother", "father", "sister", "brother", "partner", "neighbour", "grandmother"]
